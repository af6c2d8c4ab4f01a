#include "ui/link/extensions.h"

namespace cere::ui {

void Extensions::addPage(const FeaturePage& page) {
    m_pages.append(QVariantMap{{u"id"_s, page.id},
                               {u"title"_s, page.title},
                               {u"icon"_s, page.icon},
                               {u"listed"_s, page.listed},
                               {u"mount"_s, mounted(page.part)}});
}

void Extensions::addSettingsCard(const SettingsCard& card) {
    m_settingsCards.emplace_back(card, new Mount{card.part, this});
}

QVariantList Extensions::listedPages() const {
    auto listed = m_pages;
    listed.removeIf([](const QVariant& page) { return !page.toMap().value(u"listed"_s).toBool(); });
    return listed;
}

QVariantMap Extensions::page(const QString& id) const {
    for (const auto& page : m_pages) {
        if (page.toMap().value(u"id"_s) == id)
            return page.toMap();
    }
    return {};
}

QList<PaletteEntry> Extensions::paletteEntries() {
    QList<PaletteEntry> entries;
    for (const auto& each : std::as_const(m_pages)) {
        const auto page = each.toMap();
        const auto id = page.value(u"id"_s).toString();
        entries.append({.id = "page:"_L1 + id,
                        .title = page.value(u"title"_s).toString(),
                        .subtitle = tr("Page"),
                        .icon = page.value(u"icon"_s).toString(),
                        .run = [this, id] { emit pageRequested(id); }});
    }
    for (const auto& source : std::as_const(m_paletteSources))
        entries += source();
    return entries;
}

QVariantMap menuEntry(const QString& id, const QString& title, const QString& icon, QVariantMap extras) {
    extras.insert({{u"id"_s, id}, {u"title"_s, title}, {u"icon"_s, icon}});
    return extras;
}

} // namespace cere::ui
