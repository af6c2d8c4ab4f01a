#pragma once

#include "base/sql/database.h"
#include "protocol/phones.h"

namespace cere::phone {

struct Paired {
    protocol::Phone phone;
    QString key;
};

/// The paired phones and their grants. A change holds at once, even if it cannot be stored.
class Registry : public QObject {
    Q_OBJECT
public:
    explicit Registry(sql::Database& database) : m_database(database) {}

    Result<void> load();

    const QList<Paired>& all() const { return m_all; }
    /// By its id, without the grants that have lapsed. Nothing if it has lapsed itself.
    std::optional<Paired> current(const QString& id) const;
    /// By its id or its name, as typed.
    Result<Paired> find(const QString& typed) const;

    Task<Result<void>> add(Paired paired);
    Task<Result<void>> grant(protocol::PhoneGrantParams params);
    /// Leaves the grant's time as it is.
    Task<Result<void>> giveUp(QString id, QString project, QString right);
    Task<Result<void>> remove(QString typed);

signals:
    void changed();

private:
    Task<Result<void>> store(Paired paired);

    sql::Database& m_database;
    QList<Paired> m_all;
};

} // namespace cere::phone
