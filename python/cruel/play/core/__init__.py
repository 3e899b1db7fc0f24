"""The game itself: it takes commands and says what to show. No interface library is known here."""
