#pragma once

#include "protocol/scripts.h"
#include "ui/deskpage/cardview.h"
#include "ui/link/rowmodel.h"

namespace cere::ui {

/// Runs saved scripts.
class ScriptsView : public cere::ui::CardView {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Provided by the Desktop page")
    Q_PROPERTY(cere::ui::RowModel* scripts READ scripts CONSTANT)
    /// Of the latest run that succeeded.
    Q_PROPERTY(QString output MEMBER m_output NOTIFY changed)
public:
    explicit ScriptsView(BrokerLink& link);

    RowModel* scripts() { return &m_rows; }

    void refresh() override;
    Q_INVOKABLE void run(const QString& name) { runToEnd(name); }
    Q_INVOKABLE void stop(const QString& name);

private:
    Task<> runToEnd(QString name);
    void publish() override;
    bool hasRows() const override { return m_rows.rowCount() > 0; }

    QList<protocol::Script> m_scripts;
    QStringList m_running;
    QString m_output;
    RowModel m_rows{{"name", "command", "running"}, this};
};

} // namespace cere::ui
