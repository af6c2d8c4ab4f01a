#pragma once

#include "broker/memory/search/vectorindex.h"
#include "broker/memory/store/tables.h"

/// Stored embeddings. They are made in the order of the observations, and all by one model.
namespace cere::memory {

struct Embedding {
    QString digest; ///< The model's.
    Vector vector;
};

/// Empty if nothing has been embedded.
QString embedderDigest(Connection& db);
void dropVectors(Connection& db);
/// Starts again with another model.
void adoptEmbedder(Connection& db, const QString& digest, const std::vector<Vector>& yardsticks);
/// Sentences on many topics. A memory of a few notes is measured against them, to tell near from far.
QStringList yardstickSentences();
std::vector<Vector> yardsticks(Connection& db);

struct Unembedded {
    QList<qint64> rows;
    QStringList texts;
};
Unembedded nextToEmbed(Connection& db, qint64 count, bool includesLocal);
qint64 countToEmbed(Connection& db, bool includesLocal);
/// Drops a vector that is empty, is of a model no longer in use, or whose observation has been erased.
void storeVectors(Connection& db, const QString& digest, const QList<qint64>& rows,
                  const std::vector<Vector>& vectors);

} // namespace cere::memory
