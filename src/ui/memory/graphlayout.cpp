#include "ui/memory/graphlayout.h"

namespace cere::ui {
namespace {

/// Places a node and, depth first, whatever it leads to that has no place yet.
void placeNode(GraphLayout& layout, QSet<qsizetype>& placed, qsizetype node, int column) {
    placed.insert(node);
    layout.columns = std::max(layout.columns, column + 1);
    QList<qreal> rows;
    for (auto& edge : layout.edges) {
        if (edge.from != node)
            continue;
        if (placed.contains(edge.to)) {
            edge.labelRow = layout.rows++;
            layout.columns = std::max(layout.columns, column + 2);
        } else {
            placeNode(layout, placed, edge.to, column + 1);
            edge.labelRow = layout.nodes[edge.to].place.y();
        }
        rows.append(edge.labelRow);
    }
    layout.nodes[node].place =
        QPointF(column, rows.isEmpty() ? layout.rows++ : (rows.first() + rows.last()) / 2);
}

} // namespace

GraphLayout GraphLayout::of(const QList<protocol::Fact>& facts) {
    GraphLayout layout;
    QHash<QString, qsizetype> known;
    const auto nodeFor = [&](const QString& key, const QString& name, bool isEntity) {
        if (!known.contains(key)) {
            known.insert(key, layout.nodes.size());
            layout.nodes.append({.name = name, .isEntity = isEntity});
        }
        return known[key];
    };
    for (qsizetype at = facts.size() - 1; at >= 0; --at) {
        const auto& fact = facts[at];
        layout.edges.append({.fact = at,
                             .from = nodeFor(fact.subject.sameAs, fact.subject.name, true),
                             .to = nodeFor(fact.object ? fact.object->sameAs : fact.id, fact.value,
                                           fact.object.has_value())});
    }
    QSet<qsizetype> placed;
    // The second pass takes the cycles, which have no root.
    for (const bool rootsOnly : {true, false}) {
        for (qsizetype node = 0; node < layout.nodes.size(); ++node) {
            if (!placed.contains(node) &&
                (!rootsOnly || std::ranges::count(layout.edges, node, &Edge::to) == 0))
                placeNode(layout, placed, node, 0);
        }
    }
    return layout;
}

} // namespace cere::ui
