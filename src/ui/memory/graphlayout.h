#pragma once

#include "protocol/memoryfacts.h"

#include <QPointF>

namespace cere::ui {

/// Facts as a forest that reads from left to right, with a row for each fact so that no two labels meet.
/// Places are in columns and rows.
struct GraphLayout {
    struct Node {
        QString name;
        bool isEntity = true;
        QPointF place;
    };
    struct Edge {
        qsizetype fact = 0;
        qsizetype from = 0;
        qsizetype to = 0;
        qreal labelRow = 0;
    };

    /// Entities that are the same share a node.
    static GraphLayout of(const QList<protocol::Fact>& facts);

    QList<Node> nodes;
    QList<Edge> edges;
    int columns = 0;
    int rows = 0;
};

} // namespace cere::ui
