"""What each bundled dialect needs by hand. The module named after a dialect loads at the dialect's first use."""
