"""This package measures in metres and cells: terrain, sight, cover and paths.

It knows no rules and no entities.
"""
