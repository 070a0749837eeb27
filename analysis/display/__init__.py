"""Results as a person sees them: text, charts and pages."""
