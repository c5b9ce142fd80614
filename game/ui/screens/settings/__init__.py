"""These popups change the settings and the keys."""
