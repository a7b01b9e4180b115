"""Alembic runs this, on the connection and in the transaction that `database.migrate` holds."""

from alembic import context

from bluffhouse.server.store.schema import VERSION_TABLE

context.configure(
    connection=context.config.attributes["connection"],
    version_table=VERSION_TABLE,
    transactional_ddl=True,
)
with context.begin_transaction():
    context.run_migrations()
