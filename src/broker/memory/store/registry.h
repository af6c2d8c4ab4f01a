#pragma once

#include "base/result.h"

#include <QStringList>

namespace cere::memory {

/// The list of what has been erased: ids, and never text. It lies outside the database, so that restoring an
/// older database cannot bring anything back.
class Registry {
public:
    struct Entry {
        QString erasure;
        qint64 time = 0;
        bool expired = false;
        QStringList ids;
    };

    explicit Registry(QString path) : m_path(std::move(path)) {}

    /// A last line that was cut short was never acknowledged, and is dropped.
    Result<QList<Entry>> read() const;
    /// A success is on the disk.
    Result<void> append(const Entry& entry) const;

    /// Whether a purge may be unfinished. This can be asked without opening the database.
    bool isPurgeDue() const;
    void setPurgeDue(bool due) const;

private:
    QString m_path;
};

} // namespace cere::memory
