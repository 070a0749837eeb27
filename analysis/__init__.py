"""The pandas side: rules, runs, estimates, studies, plots and reports."""
