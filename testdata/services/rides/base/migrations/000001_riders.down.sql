DROP TABLE rides;
DROP TABLE riders;
