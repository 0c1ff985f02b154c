"""Run submissions on cases, and give the verdicts."""
