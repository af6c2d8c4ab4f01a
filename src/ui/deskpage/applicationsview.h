#pragma once

#include "protocol/desk.h"
#include "ui/deskpage/cardview.h"
#include "ui/link/rowmodel.h"

namespace cere::ui {

/// A list that each key press may reorder wholly, so it resets.
class ApplicationModel : public QAbstractListModel {
    Q_OBJECT
    QML_ANONYMOUS
    Q_PROPERTY(int count READ rowCount NOTIFY countChanged)
public:
    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QHash<int, QByteArray> roleNames() const override;

    void assign(const QList<protocol::Application>& applications);
    const QList<protocol::Application>& all() const { return m_applications; }

signals:
    void countChanged();

private:
    QList<protocol::Application> m_applications;
};

class ApplicationsView : public cere::ui::CardView {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Provided by the Desktop page")
    Q_PROPERTY(cere::ui::ApplicationModel* matches READ matches CONSTANT)
    /// The first few matches, for the card.
    Q_PROPERTY(cere::ui::RowModel* leading READ leading CONSTANT)
public:
    explicit ApplicationsView(BrokerLink& link);

    ApplicationModel* matches() { return &m_matches; }
    RowModel* leading() { return &m_leading; }

    void refresh() override;
    Q_INVOKABLE void launch(const QString& id);
    Q_INVOKABLE void launchBestMatch();

private:
    void publish() override;
    bool hasRows() const override { return m_matches.rowCount() > 0; }

    QList<protocol::Application> m_all;
    ApplicationModel m_matches;
    RowModel m_leading;
};

} // namespace cere::ui
