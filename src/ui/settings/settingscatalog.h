#pragma once

#include "protocol/settings.h"
#include "ui/link/extensions.h"

/// Where everything in Settings stands, and how a search finds it.
namespace cere::ui::catalog {

struct Category {
    QString name;
    QString group;
    QString icon;
};

/// A setting's row or a feature's card.
struct Entry {
    QString key; ///< A setting's key. A card's is "card:" and its label.
    QString category;
    QString section;
    QString label;
    QString keywords;
    QStringList aliases; ///< The keys of the settings that a card stands for.
    Mount* mount = nullptr;
};

/// In the order of the page.
QList<Entry> entries(const QList<protocol::SettingInfo>& settings, const Extensions& extensions);
/// Those that have an entry, in the order of the rail.
QList<Category> categories(const QList<Entry>& entries);
/// The best first.
QList<Entry> search(const QList<Entry>& entries, const QString& query);

} // namespace cere::ui::catalog
