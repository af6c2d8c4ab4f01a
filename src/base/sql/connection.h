#pragma once

#include "base/result.h"

#include <QList>

#include <functional>
#include <memory>
#include <unordered_map>
#include <variant>

struct sqlite3;
struct sqlite3_stmt;

namespace cere::sql {

using Value = std::variant<std::nullptr_t, qint64, QString, QByteArray>;

/// The current row of a query.
class Row {
public:
    explicit Row(sqlite3_stmt* statement) : m_statement(statement) {}

    qint64 integer(int column) const;
    QString text(int column) const;
    QByteArray bytes(int column) const;

private:
    sqlite3_stmt* m_statement;
};

/// One SQLite connection. The first failure is remembered and turns later statements into no-ops, so a job
/// is written as a plain run of statements and checked once, by `takeError()`.
///
/// SQL is always a literal, prepared once. Values are always bound.
class Connection {
public:
    /// Creates the file if need be, readable by its owner alone. Nothing is read or written yet.
    static Result<std::unique_ptr<Connection>> open(const QString& path);
    ~Connection();
    Q_DISABLE_COPY_MOVE(Connection)

    void execute(const char* sql, std::initializer_list<Value> values = {});
    /// Runs several statements that take no values.
    void executeScript(const char* sql);
    /// Calls `visit` for each row, until it returns false.
    void visit(const char* sql, std::initializer_list<Value> values,
               const std::function<bool(const Row&)>& visit);

    template <class Read>
    auto select(const char* sql, std::initializer_list<Value> values, Read read) {
        QList<std::invoke_result_t<Read, const Row&>> rows;
        visit(sql, values, [&](const Row& row) {
            rows.append(read(row));
            return true;
        });
        return rows;
    }

    /// The first column of the first row; 0 or empty if there is none.
    qint64 integer(const char* sql, std::initializer_list<Value> values = {});
    QString text(const char* sql, std::initializer_list<Value> values = {});

    /// Runs `job` as one transaction, which is rolled back if anything in it fails.
    void transact(const std::function<void()>& job);
    std::optional<Error> takeError();

    /// Until this is called, closing the connection leaves the file and its log exactly as they were.
    void adoptFile();
    const QString& path() const { return m_path; }

private:
    Connection(sqlite3* handle, QString path) : m_handle(handle), m_path(std::move(path)) {}

    sqlite3_stmt* prepared(const char* sql);
    bool check(int code);

    sqlite3* m_handle;
    QString m_path;
    std::unordered_map<const char*, sqlite3_stmt*> m_statements;
    std::optional<Error> m_error;
};

/// The message for a file that SQLite cannot make sense of.
Error damagedFile(const QString& path, const QString& cause);

} // namespace cere::sql
