#pragma once

#include "base/sql/database.h"
#include "protocol/phones.h"

namespace cere::phone {

/// Runs each command of a phone at most once, and keeps a record of it that holds no text.
class Ledger : public QObject {
    Q_OBJECT
public:
    using Outcome = Promise<Result<QJsonValue>>;

    struct Command {
        QString phone;
        QString id;
        QString method;
        QString project;
        std::function<Outcome()> run;
    };

    explicit Ledger(sql::Database& database) : m_database(database) {}

    /// A command that comes again gets its first outcome while that is in memory, and an error after that.
    Outcome submit(const Command& command);
    Task<Result<QList<protocol::PhoneAction>>> recent(QString phone);
    /// Drops the outcomes in memory, which a phone may no longer be meant to see.
    void forgetOutcomes();
    /// Waits for the commands that are running.
    Task<bool> finish();

signals:
    void recorded();

private:
    Task<Result<QJsonValue>> runOnce(Command command);

    sql::Database& m_database;
    QList<std::pair<QString, Outcome>> m_latest; ///< By phone and id, oldest first.
    qint64 m_since = QDateTime::currentMSecsSinceEpoch();
};

} // namespace cere::phone
