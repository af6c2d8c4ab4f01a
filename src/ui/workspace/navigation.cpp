#include "ui/workspace/navigation.h"

#include "ui/link/extensions.h"

namespace cere::ui {

void Navigation::setPage(const QString& page) {
    if (std::exchange(m_page, page) != page)
        emit pageChanged();
}

QVariantList Navigation::menuEntries(const QVariantList& featurePages, int unread) const {
    QVariantList entries;
    if (m_page != "chat"_L1)
        entries.append(menuEntry(u"chat"_s, tr("Chat"), u"chat"_s));
    entries.append(menuEntry(u"search"_s, tr("Search"), u"search"_s, {{u"hint"_s, u"Ctrl+K"_s}}));
    entries.append(menuEntry(u"inbox"_s, tr("Inbox"), u"inbox"_s,
                             {{u"hint"_s, unread > 0 ? QString::number(unread) : QString{}}}));
    entries.append(menuEntry(u"bookmarks"_s, tr("Bookmarks"), u"bookmark"_s));
    return entries + featurePages +
           QVariantList{menuEntry(u"settings"_s, tr("Settings"), u"settings"_s,
                                  {{u"hint"_s, u"Ctrl+,"_s}, {u"divided"_s, true}})};
}

} // namespace cere::ui
