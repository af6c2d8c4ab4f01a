#pragma once

#include <QAbstractListModel>
#include <QQmlEngine>

namespace cere::ui {

/// A list for a view, kept in step with its owner's data by the smallest changes. It never resets, so focus
/// and scroll position survive.
class RowModel : public QAbstractListModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Its owner fills it")
    Q_PROPERTY(int count READ rowCount NOTIFY countChanged)
public:
    /// One value for each role, in their order. The first tells the row from the others.
    using Row = QVariantList;

    RowModel(QByteArrayList roles, QObject* parent);

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QHash<int, QByteArray> roleNames() const override;

    /// Of the row whose first value this is, or -1.
    int indexOf(const QVariant& key) const;

    void assign(const QList<Row>& rows);
    /// Inserts `row` at `position`, or moves it there and updates it.
    void put(qsizetype position, const Row& row);
    void erase(qsizetype position, qsizetype count = 1);

signals:
    void countChanged();

private:
    QByteArrayList m_roles;
    QList<Row> m_rows;
};

} // namespace cere::ui
