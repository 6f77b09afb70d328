"""Knowledge bases that Roughcut writes for an author to edit."""
