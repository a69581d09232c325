"""Find the pages of a site, and the packages that they speak of."""
