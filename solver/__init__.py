"""Mathematics on data: tables, hitting sets, rough sets, rule learning, three-way decisions and graphs."""
