"""From text to a distribution over a scale."""
