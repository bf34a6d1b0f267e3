import unittest

from words import count_words


class CountWordsTest(unittest.TestCase):
    def test_example(self) -> None:
        self.assertEqual(count_words("to be or not to be"), {"to": 2, "be": 2, "or": 1, "not": 1})

    def test_ignores_case(self) -> None:
        self.assertEqual(count_words("Go go GO"), {"go": 3})

    def test_empty_text(self) -> None:
        self.assertEqual(count_words(""), {})

    def test_any_white_space(self) -> None:
        self.assertEqual(count_words(" a\tb\n a "), {"a": 2, "b": 1})
