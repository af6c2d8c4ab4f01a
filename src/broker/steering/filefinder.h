#pragma once

#include "base/async.h"

#include <QDeadlineTimer>

namespace cere {

/// Finds a project's files by a part of their path. It holds one folder's listing, while that is in use.
class FileFinder {
public:
    FileFinder();

    /// The best come first: names that begin with `part`, then names that hold it, then paths that do.
    Task<QStringList> find(QString folder, QString part, qsizetype limit);

private:
    struct Listing {
        QByteArray paths;  ///< Each ends in a NUL.
        QByteArray folded; ///< The same, with ASCII in lower case.
    };

    static Listing list(const QString& folder);
    Task<> refresh(QString folder);

    QString m_folder;
    Promise<Listing> m_listing;
    QDeadlineTimer m_fresh;
    QTimer m_expiry;
};

} // namespace cere
