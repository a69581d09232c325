"""What each setting means, and where a project keeps them."""
