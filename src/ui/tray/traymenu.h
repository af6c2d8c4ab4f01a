#pragma once

#include "ui/tray/marshalling.h"

#include <QDBusVariant>

namespace cere::ui {

/// An entry's id and properties.
struct MenuProperties {
    using IsDBusStruct = void;
    int id = 0;
    QVariantMap properties;
};

/// The same with its children, each a `MenuNode` in a variant.
struct MenuNode {
    using IsDBusStruct = void;
    int id = 0;
    QVariantMap properties;
    QVariantList children;
};

struct MenuEvent {
    using IsDBusStruct = void;
    int id = 0;
    QString name;
    QDBusVariant data;
    uint time = 0;
};

/// A flat menu that never changes, as the bar that draws the tray asks for it.
class TrayMenu : public QObject {
    Q_OBJECT
    Q_CLASSINFO("D-Bus Interface", "com.canonical.dbusmenu")
    Q_PROPERTY(uint Version MEMBER version CONSTANT)
    Q_PROPERTY(QString Status MEMBER status CONSTANT)
public:
    struct Entry {
        QString label; ///< Empty for a separator.
        std::function<void()> run;
    };

    explicit TrayMenu(QList<Entry> entries);

    uint version = 3;
    QString status = QStringLiteral("normal");

    // NOLINTBEGIN(readability-identifier-naming): the interface's own names.
public slots:
    uint GetLayout(int parent, int depth, const QStringList& names, cere::ui::MenuNode& layout) const;
    QList<cere::ui::MenuProperties> GetGroupProperties(const QList<int>& ids, const QStringList& names) const;
    QDBusVariant GetProperty(int id, const QString& name) const;
    void Event(int id, const QString& name, const QDBusVariant& data, uint time);
    QList<int> EventGroup(const QList<cere::ui::MenuEvent>& events);
    bool AboutToShow(int /*id*/) const { return false; }
    QList<int> AboutToShowGroup(const QList<int>& /*ids*/, QList<int>& /*unknown*/) const { return {}; }
    // NOLINTEND(readability-identifier-naming)

private:
    /// The root is 0, and the entries count from 1.
    QVariantMap propertiesOf(int id) const;

    QList<Entry> m_entries;
};

} // namespace cere::ui
