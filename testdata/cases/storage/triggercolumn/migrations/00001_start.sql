-- +goose Up
CREATE TABLE raft_orders (id text PRIMARY KEY, state text NOT NULL, revision int NOT NULL DEFAULT 0);
-- +goose StatementBegin
CREATE FUNCTION next_revision() RETURNS trigger AS $$
BEGIN
    NEW.revision := OLD.revision + 1;
    RETURN NEW;
END;
$$ LANGUAGE plpgsql;
-- +goose StatementEnd
CREATE TRIGGER revise BEFORE UPDATE ON raft_orders FOR EACH ROW EXECUTE FUNCTION next_revision();
