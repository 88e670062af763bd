DROP TABLE membership_periods;
DROP TABLE memberships;
