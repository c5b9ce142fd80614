"""This package holds the glossary and the rules reference of Aetherfall."""
