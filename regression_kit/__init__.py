"""The machinery behind `helpers`, which it never imports. No lesson needs you to read it."""
