#include "ui/deskpage/windowsview.h"

namespace cere::ui {

WindowsView::WindowsView(BrokerLink& link) : CardView(link, tr("windows workspaces focus move")) {}

void WindowsView::refresh() {
    client().call(protocol::listWindows, {}, this, storeIn(m_list));
}

QStringList WindowsView::offeredWorkspaces() const {
    auto names = m_list.workspaces;
    if (names.isEmpty())
        return names;
    int free = 1;
    while (names.contains(QString::number(free)))
        ++free;
    names.insert(std::min<qsizetype>(free - 1, names.size()), QString::number(free));
    return names;
}

void WindowsView::publish() {
    QList<RowModel::Row> rows;
    for (const auto& window : std::as_const(m_list.windows)) {
        if (keeps(window.title, window.application))
            rows.append({window.id, window.title, window.application, window.workspace, window.focused});
    }
    m_windows.assign(rows);
    rows.clear();
    for (const auto& name : offeredWorkspaces())
        rows.append({name, name == m_list.focusedWorkspace});
    m_workspaces.assign(rows);
}

QVariantList WindowsView::destinations(const QString& current) const {
    QVariantList entries;
    for (const auto& name : offeredWorkspaces()) {
        if (name != current)
            entries.append(QVariantMap{{u"id"_s, name}, {u"title"_s, tr("To workspace %1").arg(name)}});
    }
    return entries;
}

void WindowsView::focusWindow(const QString& window) {
    client().call(protocol::focusWindow, {.window = {window}}, this, reportFailure());
}

void WindowsView::move(const QString& window, const QString& workspace) {
    client().call(protocol::moveWindow, {.window = {window}, .workspace = {workspace}}, this,
                  reportFailure());
}

void WindowsView::switchTo(const QString& workspace) {
    client().call(protocol::switchWorkspace, {.workspace = {workspace}}, this, reportFailure());
}

} // namespace cere::ui
