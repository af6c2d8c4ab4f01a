#include "base/sql/database.h"

#include <QFileInfo>

namespace cere::sql {
namespace {

/// A full check reads every page. Past this size it would delay the start, and damage is reported when met.
constexpr qint64 checkedSizeLimit = qint64{64} * 1024 * 1024;

/// Gives the file's version, having changed nothing.
Result<qint64> inspect(Connection& connection, const Schema& schema) {
    const auto& path = connection.path();
    const auto applicationId = connection.integer("PRAGMA application_id");
    const auto version = connection.integer("PRAGMA user_version");
    const bool isEmpty = connection.integer("SELECT count(*) FROM sqlite_schema") == 0;
    const auto verdict =
        QFileInfo{path}.size() > checkedSizeLimit ? u"ok"_s : connection.text("PRAGMA quick_check(1)");

    if (auto error = connection.takeError())
        return fail(std::move(*error));
    if (verdict != "ok"_L1)
        return fail(damagedFile(path, verdict.simplified()));
    const bool isNew = isEmpty && applicationId == 0 && version == 0;
    if (applicationId != schema.applicationId && !isNew) {
        return fail(ErrorCode::Storage,
                    u"The database %1 belongs to another program. Cere has left it as it is. "
                    "Move it away, or choose another folder with CERE_STATE_DIR."_s.arg(path));
    }
    if (version < 0 || version > std::ssize(schema.migrations)) {
        return fail(ErrorCode::Storage,
                    u"The database %1 was written by a newer Cere. This one has left it as it "
                    "is. Update Cere to open it."_s.arg(path));
    }
    return version;
}

void migrate(Connection& connection, const Schema& schema, qint64 version) {
    if (version == std::ssize(schema.migrations))
        return;
    connection.transact([&] {
        for (const char* script : schema.migrations.subspan(version))
            connection.executeScript(script);
        const auto stamp = u"PRAGMA application_id = %1; PRAGMA user_version = %2"_s.arg(schema.applicationId)
                               .arg(schema.migrations.size());
        connection.executeScript(stamp.toLatin1().constData());
    });
}

} // namespace

Result<std::unique_ptr<Database>> Database::open(const QString& path, const Schema& schema) {
    auto opened = Connection::open(path);
    if (!opened)
        return fail(opened.error());
    auto& connection = **opened;
    const auto version = inspect(connection, schema);
    if (!version)
        return fail(version.error());

    connection.adoptFile();
    connection.executeScript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                             "PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 4194304;");
    migrate(connection, schema, *version);
    connection.execute("PRAGMA shrink_memory");
    if (auto error = connection.takeError())
        return fail(std::move(*error));
    return std::unique_ptr<Database>{new Database{std::move(*opened)}};
}

Database::Database(std::unique_ptr<Connection> connection) : m_connection(std::move(connection)) {
    m_thread.setMaxThreadCount(1);
    m_thread.setExpiryTimeout(-1); // An expiring thread would wake an idle program.
}

} // namespace cere::sql
