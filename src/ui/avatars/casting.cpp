#include "ui/avatars/casting.h"

#include "ui/avatars/loading/loader.h"
#include "ui/companion/stage.h"

#include <malloc.h>

namespace cere::ui {
namespace {

struct Understudy {
    avatars::Entry entry;
    std::unique_ptr<Puppet> puppet;
};

/// The first usable one after `id` in the list, going round. After an unknown id, that is Cere.
Understudy understudyFor(const QString& id) {
    auto entries = avatars::list();
    if (const auto failed = std::ranges::find(entries, id, &avatars::Entry::id); failed != entries.end())
        std::ranges::rotate(entries, std::next(failed));
    for (const auto& entry : std::as_const(entries)) {
        if (auto puppet = loadPuppet(entry))
            return {.entry = entry, .puppet = std::move(*puppet)};
    }
    qFatal("Not even the built-in avatar can be drawn.");
}

} // namespace

Casting::Casting(const SettingStore& settings) : m_saved(avatars::remembered()) {
    reload();
    connect(&settings, &SettingStore::changed, this, &Casting::tellOfNotice, Qt::SingleShotConnection);
    connect(&settings, &SettingStore::changed, this, [this, &settings] {
        const auto chosen = settings.get(settings::petAvatar);
        const auto id = chosen.isEmpty() ? avatars::defaultId : chosen;
        if (std::exchange(m_saved, id) == id)
            return;
        reload();
        returnMemorySoon();
    });
}

void Casting::tellOfNotice() {
    if (!m_shown.notice.isEmpty())
        emit setAside(tr("Your avatar was set aside"), m_shown.notice);
}

void Casting::returnMemorySoon() {
    QTimer::singleShot(300ms, this, [] { ::malloc_trim(0); });
}

protocol::ShownAvatar Casting::reload() {
    const auto entry = avatars::find(m_saved);
    auto puppet = entry ? loadPuppet(*entry) : fail(ErrorCode::NotFound, tr("Its folder is gone."));
    if (puppet) {
        m_shown = {.id = entry->id};
    } else {
        auto understudy = understudyFor(m_saved);
        m_shown = {
            .id = understudy.entry.id,
            .notice = tr("%1 cannot be drawn, so %2 stands in. %3")
                          .arg(entry ? entry->name : m_saved, understudy.entry.name, puppet.error().message)};
        puppet = std::move(understudy.puppet);
    }
    Stage::instance().show(std::move(*puppet));
    emit changed();
    tellOfNotice();
    return m_shown;
}

} // namespace cere::ui
