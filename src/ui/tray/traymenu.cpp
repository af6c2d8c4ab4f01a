#include "ui/tray/traymenu.h"

#include "base/result.h"

namespace cere::ui {

TrayMenu::TrayMenu(QList<Entry> entries) : m_entries(std::move(entries)) {
    registerDBusStruct<MenuNode>();
    registerDBusStruct<MenuProperties>();
    registerDBusStruct<MenuEvent>();
}

QVariantMap TrayMenu::propertiesOf(int id) const {
    if (id == 0)
        return {{u"children-display"_s, u"submenu"_s}};
    const auto label = m_entries.value(id - 1).label;
    return label.isEmpty() ? QVariantMap{{u"type"_s, u"separator"_s}} : QVariantMap{{u"label"_s, label}};
}

uint TrayMenu::GetLayout(int parent, int depth, const QStringList& /*names*/, MenuNode& layout) const {
    layout = {.id = parent, .properties = propertiesOf(parent)};
    for (int id = 1; parent == 0 && depth != 0 && id <= m_entries.size(); ++id)
        layout.children.append(QVariant::fromValue(MenuNode{.id = id, .properties = propertiesOf(id)}));
    return 1;
}

QList<MenuProperties> TrayMenu::GetGroupProperties(const QList<int>& ids,
                                                   const QStringList& /*names*/) const {
    QList<MenuProperties> found;
    for (int id = 0; id <= m_entries.size(); ++id) {
        if (ids.isEmpty() || ids.contains(id))
            found.append({.id = id, .properties = propertiesOf(id)});
    }
    return found;
}

QDBusVariant TrayMenu::GetProperty(int id, const QString& name) const {
    return QDBusVariant{propertiesOf(id).value(name, QString{})};
}

void TrayMenu::Event(int id, const QString& name, const QDBusVariant& /*data*/, uint /*time*/) {
    if (name == "clicked"_L1 && id > 0 && id <= m_entries.size() && m_entries[id - 1].run)
        m_entries[id - 1].run();
}

QList<int> TrayMenu::EventGroup(const QList<MenuEvent>& events) {
    for (const auto& event : events)
        Event(event.id, event.name, event.data, event.time);
    return {};
}

} // namespace cere::ui
