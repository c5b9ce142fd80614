"""A battle made to order: the choices, the forces, the ground, and the Setup that they come to."""
