"""The programming assignment: students write the engine, and staged tests check it."""
