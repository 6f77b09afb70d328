"""The pages of `roughcut serve` and `roughcut report`, and the JSON API."""
