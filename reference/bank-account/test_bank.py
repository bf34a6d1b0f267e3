import unittest

from bank import Account


class AccountTest(unittest.TestCase):
    def setUp(self) -> None:
        self.account = Account(10)

    def test_example(self) -> None:
        self.account.deposit(5)
        self.account.withdraw(3)
        self.assertEqual(self.account.balance, 12)

    def test_withdraws_everything(self) -> None:
        self.account.withdraw(10)
        self.assertEqual(self.account.balance, 0)

    def test_deposit_of_zero(self) -> None:
        self.assertRaises(ValueError, self.account.deposit, 0)

    def test_withdrawal_below_zero(self) -> None:
        self.assertRaises(ValueError, self.account.withdraw, -1)

    def test_accounts_are_apart(self) -> None:
        Account(1).deposit(1)
        self.assertEqual(self.account.balance, 10)

    def test_overdraft_is_refused(self) -> None:
        self.assertRaises(ValueError, self.account.withdraw, 11)

    def test_overdraft_changes_nothing(self) -> None:
        self.assertRaises(ValueError, self.account.withdraw, 30)
        self.assertEqual(self.account.balance, 10)
