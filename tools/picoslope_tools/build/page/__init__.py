"""`picoslope web`: writes the page, whose own code is in picoslope_sim.page."""
