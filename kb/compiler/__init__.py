"""From syntax trees to a resolved model, with every fault found on the way."""
