#pragma once

#include "protocol/desk.h"
#include "ui/deskpage/cardview.h"
#include "ui/link/rowmodel.h"

namespace cere::ui {

class WindowsView : public cere::ui::CardView {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Provided by the Desktop page")
    Q_PROPERTY(cere::ui::RowModel* windows READ windows CONSTANT)
    /// Those that exist, and the first free number.
    Q_PROPERTY(cere::ui::RowModel* workspaces READ workspaces CONSTANT)
public:
    explicit WindowsView(BrokerLink& link);

    RowModel* windows() { return &m_windows; }
    RowModel* workspaces() { return &m_workspaces; }

    void refresh() override;
    /// A menu of the workspaces other than `current`.
    Q_INVOKABLE QVariantList destinations(const QString& current) const;
    Q_INVOKABLE void focusWindow(const QString& window);
    Q_INVOKABLE void move(const QString& window, const QString& workspace);
    Q_INVOKABLE void switchTo(const QString& workspace);

private:
    void publish() override;
    bool hasRows() const override { return m_windows.rowCount() > 0; }
    QStringList offeredWorkspaces() const;

    protocol::WindowList m_list;
    RowModel m_windows{{"windowId", "title", "application", "workspace", "focused"}, this};
    RowModel m_workspaces{{"name", "focused"}, this};
};

} // namespace cere::ui
