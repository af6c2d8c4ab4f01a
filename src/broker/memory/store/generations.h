#pragma once

#include "broker/memory/store/tables.h"

/// What each projection has yet to be told. A rebuild fills a new generation while the old one still serves.
/// Rows hold ids, times and vectors, and never text or names.
namespace cere::memory {

inline constexpr QLatin1StringView qdrantName{"Qdrant"};
inline constexpr QLatin1StringView neo4jName{"Neo4j"};

struct ProjectionStep {
    enum Kind { None, Create, Write, Erase, Drop };

    Kind kind = None;
    QString generation;
    QString address;
    qint64 dimensions = 0; ///< For `Create`.
    QJsonArray rows;       ///< Records for `Write`; ids for `Erase`.
    qint64 position = 0;   ///< Where the step leaves its cursor.
};

/// `address` is empty for a projection that is off.
ProjectionStep nextStep(Connection& db, const QString& backend, const QString& address);
void acknowledge(Connection& db, const ProjectionStep& step);
void rebuildProjections(Connection& db);

/// What a search of a projection needs. The generation is empty while none serves.
struct ProjectionQuery {
    QString generation;
    QString scope;
    QStringList entities; ///< Those that the question names.
};
ProjectionQuery queryFor(Connection& db, const QString& backend, const QString& project, const QString& text);

} // namespace cere::memory
