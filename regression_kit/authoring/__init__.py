"""The notebooks as files: their editions, their set-up cell, and copies to work in."""
