"""Metrics, trivial baselines and confidence intervals."""
