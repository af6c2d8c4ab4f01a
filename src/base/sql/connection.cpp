#include "base/sql/connection.h"

#include <QFile>

#include <fcntl.h>
#include <sqlite3.h>
#include <sys/stat.h>
#include <unistd.h>

namespace cere::sql {
namespace {

int bindValue(sqlite3_stmt* statement, int index, const Value& value) {
    if (const auto* number = std::get_if<qint64>(&value))
        return sqlite3_bind_int64(statement, index, *number);
    if (const auto* bytes = std::get_if<QByteArray>(&value))
        return sqlite3_bind_blob64(statement, index, bytes->constData(), bytes->size(), SQLITE_STATIC);
    if (const auto* text = std::get_if<QString>(&value)) {
        const auto utf8 = text->toUtf8();
        return sqlite3_bind_text64(statement, index, utf8.constData(), utf8.size(), SQLITE_TRANSIENT,
                                   SQLITE_UTF8);
    }
    return sqlite3_bind_null(statement, index);
}

Error explain(sqlite3* handle, int code, const QString& path) {
    const auto cause = QString::fromUtf8(sqlite3_errmsg(handle));
    // A quota or a file-size limit shows as a failed write.
    const int extended = sqlite3_extended_errcode(handle);
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB)
        return damagedFile(path, cause);
    if (code == SQLITE_FULL || extended == SQLITE_IOERR_WRITE || extended == SQLITE_IOERR_SHMSIZE) {
        return {.code = ErrorCode::Storage,
                .message =
                    u"The disk that holds %1 is full, or refuses to write. Free some space, then try again."_s
                        .arg(path)};
    }
    return {.code = ErrorCode::Storage,
            .message =
                u"Cere could not use %1: %2. Check the file's permissions and its disk."_s.arg(path, cause)};
}

} // namespace

Error damagedFile(const QString& path, const QString& cause) {
    return {.code = ErrorCode::Storage,
            .message =
                u"The database %1 is damaged (%2). Cere has left it as it is. Put a backup in its place, "
                "or move it away to start afresh."_s.arg(path, cause)};
}

qint64 Row::integer(int column) const {
    return sqlite3_column_int64(m_statement, column);
}

QString Row::text(int column) const {
    const auto* data = reinterpret_cast<const char*>(sqlite3_column_text(m_statement, column));
    return QString::fromUtf8(data, sqlite3_column_bytes(m_statement, column));
}

QByteArray Row::bytes(int column) const {
    const auto* data = static_cast<const char*>(sqlite3_column_blob(m_statement, column));
    return {data, sqlite3_column_bytes(m_statement, column)};
}

Result<std::unique_ptr<Connection>> Connection::open(const QString& path) {
    // SQLite gives its log and index the mode of the main file.
    const auto name = QFile::encodeName(path);
    const int descriptor = ::open(name.constData(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (descriptor < 0)
        return fail(ErrorCode::Storage, u"Cere could not open %1: %2."_s.arg(path, qt_error_string(errno)));
    ::fchmod(descriptor, S_IRUSR | S_IWUSR);
    ::close(descriptor);

    sqlite3* handle = nullptr;
    const int code =
        sqlite3_open_v2(name.constData(), &handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
    std::unique_ptr<Connection> connection{new Connection{handle, path}};
    if (code != SQLITE_OK)
        return fail(explain(handle, code, path));
    sqlite3_db_config(handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
    sqlite3_busy_timeout(handle, 2000);
    return connection;
}

Connection::~Connection() {
    for (const auto& [sql, statement] : m_statements)
        sqlite3_finalize(statement);
    sqlite3_close(m_handle);
}

void Connection::adoptFile() {
    sqlite3_db_config(m_handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, nullptr);
}

void Connection::execute(const char* sql, std::initializer_list<Value> values) {
    visit(sql, values, [](const Row&) { return true; });
}

void Connection::executeScript(const char* sql) {
    if (!m_error)
        check(sqlite3_exec(m_handle, sql, nullptr, nullptr, nullptr));
}

void Connection::visit(const char* sql, std::initializer_list<Value> values,
                       const std::function<bool(const Row&)>& visit) {
    auto* statement = m_error ? nullptr : prepared(sql);
    if (statement == nullptr)
        return;
    int index = 0;
    for (const auto& value : values)
        check(bindValue(statement, ++index, value));
    while (!m_error) {
        const int code = sqlite3_step(statement);
        if (!check(code) || code == SQLITE_DONE || !visit(Row{statement}))
            break;
    }
    sqlite3_reset(statement);
    sqlite3_clear_bindings(statement);
}

qint64 Connection::integer(const char* sql, std::initializer_list<Value> values) {
    return select(sql, values, [](const Row& row) { return row.integer(0); }).value(0);
}

QString Connection::text(const char* sql, std::initializer_list<Value> values) {
    return select(sql, values, [](const Row& row) { return row.text(0); }).value(0);
}

void Connection::transact(const std::function<void()>& job) {
    execute("BEGIN IMMEDIATE");
    job();
    execute("COMMIT");
    if (sqlite3_get_autocommit(m_handle) == 0)
        sqlite3_exec(m_handle, "ROLLBACK", nullptr, nullptr, nullptr);
}

std::optional<Error> Connection::takeError() {
    return std::exchange(m_error, std::nullopt);
}

sqlite3_stmt* Connection::prepared(const char* sql) {
    auto& statement = m_statements[sql];
    if (statement == nullptr)
        check(sqlite3_prepare_v3(m_handle, sql, -1, SQLITE_PREPARE_PERSISTENT, &statement, nullptr));
    return statement;
}

bool Connection::check(int code) {
    if (code != SQLITE_OK && code != SQLITE_ROW && code != SQLITE_DONE && !m_error)
        m_error = explain(m_handle, code, m_path);
    return !m_error;
}

} // namespace cere::sql
