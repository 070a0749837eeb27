# Needs only Python 3.11+ and make: uv is fetched into .tools/ if it is not installed.
PYTHON ?= python3
UV := $(or $(shell command -v uv 2>/dev/null),.tools/bin/uv)
RUN = $(UV) run --frozen

.PHONY: report test check bench strength players

report: | $(UV)
	$(RUN) --no-dev ludometry report

test: | $(UV)
	$(RUN) pytest -n auto --dist loadgroup

check: | $(UV)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports

bench: | $(UV) .tools/trainer/ready
	$(RUN) --group bench python -m benchmarks.speed

strength: | $(UV)
	$(RUN) python -m benchmarks.strength

players: | $(UV)
	$(RUN) python -m benchmarks.shipping

# The peer trainer needs PyTorch, which is kept out of the project's own environment.
.tools/trainer/ready: | $(UV)
	$(UV) venv --clear .tools/trainer
	$(UV) pip install --python .tools/trainer "stable-baselines3>=2.9,<3"
	touch $@

.tools/bin/uv:
	($(PYTHON) -m venv .tools && .tools/bin/python -m pip install --quiet uv) \
	|| (rm -rf .tools && $(PYTHON) -m pip install --quiet --target .tools uv) \
	|| (echo "This Python has neither venv nor pip. Install one of them, or uv." >&2; exit 1)
