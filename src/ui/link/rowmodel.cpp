#include "ui/link/rowmodel.h"

namespace cere::ui {

RowModel::RowModel(QByteArrayList roles, QObject* parent)
    : QAbstractListModel(parent), m_roles(std::move(roles)) {
    connect(this, &RowModel::rowsInserted, this, &RowModel::countChanged);
    connect(this, &RowModel::rowsRemoved, this, &RowModel::countChanged);
}

int RowModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

QVariant RowModel::data(const QModelIndex& index, int role) const {
    return m_rows.value(index.row()).value(role - Qt::UserRole);
}

QHash<int, QByteArray> RowModel::roleNames() const {
    QHash<int, QByteArray> names;
    for (int index = 0; index < m_roles.size(); ++index)
        names.insert(Qt::UserRole + index, m_roles[index]);
    return names;
}

int RowModel::indexOf(const QVariant& key) const {
    const auto found = std::ranges::find_if(m_rows, [&](const Row& row) { return row.first() == key; });
    return found == m_rows.end() ? -1 : static_cast<int>(found - m_rows.begin());
}

void RowModel::assign(const QList<Row>& rows) {
    for (qsizetype position = 0; position < rows.size(); ++position)
        put(position, rows[position]);
    erase(rows.size(), m_rows.size() - rows.size());
}

void RowModel::put(qsizetype position, const Row& row) {
    const auto to = static_cast<int>(position);
    const int from = to < m_rows.size() && m_rows[to].first() == row.first() ? to : indexOf(row.first());
    if (from < 0) {
        beginInsertRows({}, to, to);
        m_rows.insert(to, row);
        endInsertRows();
        return;
    }
    if (from != to) {
        beginMoveRows({}, from, from, {}, from < to ? to + 1 : to);
        m_rows.move(from, to);
        endMoveRows();
    }
    if (std::exchange(m_rows[to], row) != row)
        emit dataChanged(index(to), index(to));
}

void RowModel::erase(qsizetype position, qsizetype count) {
    if (count <= 0)
        return;
    beginRemoveRows({}, static_cast<int>(position), static_cast<int>(position + count - 1));
    m_rows.remove(position, count);
    endRemoveRows();
}

} // namespace cere::ui
