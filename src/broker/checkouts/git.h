#pragma once

#include "base/result.h"

#include <QStringList>

/// Everything here blocks, so it runs off the event loop.
namespace cere::git {

struct Options {
    QByteArray input;
    QString indexFile; ///< Instead of the repository's own.
    int highestGoodCode = 0;
    std::chrono::milliseconds limit = 20s;
};

/// Runs Git with no hooks and no optional locks, so a query writes nothing to the repository.
Result<QByteArray> run(const QString& folder, const QStringList& arguments, const Options& options = {});

/// The parts of an output that was asked for with `-z`.
QByteArrayList records(const QByteArray& output);

struct Position {
    QString root;
    QString head; ///< Empty before the first commit.
};
Result<Position> locate(const QString& folder);

} // namespace cere::git
