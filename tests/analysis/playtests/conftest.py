import pytest

from ludometry.analysis.playtests.reading import read_logs


@pytest.fixture
def read(tmp_path):
    """Read each text or bytes as a file of its own, with keywords for --column."""

    def read(*contents, **overrides):
        paths = [tmp_path / f"log{number}" for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_logs(paths, {role.replace("_", "-"): text for role, text in overrides.items()})

    return read
