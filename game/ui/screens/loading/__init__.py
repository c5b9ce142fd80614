"""This screen waits while a battle loads."""
