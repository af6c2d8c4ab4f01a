#include "ui/avatars/avatarchoice.h"

#include "avatars/workshop.h"
#include "ui/avatars/loading/loader.h"
#include "ui/controls/theme.h"

namespace cere::ui {
namespace {

constexpr QLatin1StringView avatarKey{settings::petAvatar.spec.key};

/// One, so that a single puppet at a time is in memory. It draws on while the page is still being made.
QThreadPool& faceThread() {
    static auto* const pool = [] {
        auto* made = new QThreadPool{qGuiApp};
        made->setMaxThreadCount(1);
        QObject::connect(qGuiApp, &QCoreApplication::aboutToQuit, made, [made] {
            made->clear();
            made->waitForDone();
        });
        return made;
    }();
    return *pool;
}

} // namespace

AvatarChoice::AvatarChoice(BrokerLink& link, Casting& casting, QObject* parent)
    : QObject(parent), m_link(link), m_casting(casting), m_shownId(casting.shown().id) {
    connect(&casting, &Casting::changed, this, [this] {
        const bool wasTrying = std::exchange(m_shownId, m_casting.shown().id) != m_tried.id;
        relist();
        if (wasTrying)
            emit changed();
        else
            discard();
    });
    connect(this, &QObject::destroyed, &casting, &Casting::returnMemorySoon);
    relist();
    discard();
}

int AvatarChoice::index() const {
    const auto entry = std::ranges::find(m_entries, m_tried.id, &avatars::Entry::id);
    return entry == m_entries.end() ? -1 : static_cast<int>(entry - m_entries.begin());
}

QString AvatarChoice::origin() const {
    if (m_tried.origin == avatars::Origin::BuiltIn)
        return tr("One of the cast");
    return m_tried.origin == avatars::Origin::Own ? tr("Added by you") : tr("From your Codex folder");
}

QVariantMap AvatarChoice::colors() const {
    const auto own = Colors::from(m_puppet ? m_puppet->rig().theme() : QJsonObject{});
    QVariantMap byRole;
    for (const auto& [name, color] : colorRoles)
        byRole.insert(name, own.*color);
    return byRole;
}

void AvatarChoice::tryOn(int index) {
    if (index < 0 || index >= m_entries.size())
        return;
    m_tried = m_entries[index];
    auto loaded = loadPuppet(m_tried);
    m_problem = loaded ? QString{} : tr("%1 cannot be drawn. %2").arg(m_tried.name, loaded.error().message);
    m_puppet = loaded ? std::move(*loaded) : nullptr;
    m_flaws.clear();
    emit puppetChanged();
    emit changed();
}

void AvatarChoice::tryOnById(const QString& id) {
    m_tried.id = id;
    tryOn(std::max(index(), 0));
}

void AvatarChoice::save() {
    // It was set aside, and has been repaired since.
    if (m_tried.id == m_casting.saved()) {
        m_casting.reload();
        return;
    }
    m_link.client().call(protocol::setSetting, {.key = avatarKey, .value = m_tried.id}, this,
                         [this](const Result<protocol::SettingInfo>& saved) {
                             m_problem = saved ? QString{} : saved.error().message;
                             emit changed();
                         });
}

Task<> AvatarChoice::addFrom(QString place) {
    const auto typed = place.trimmed();
    const auto path = typed.startsWith("file:"_L1) ? QUrl{typed}.toLocalFile() : typed;
    if (path.isEmpty() || std::exchange(m_adding, true))
        co_return;
    m_addingProblem.clear();
    emit changed();

    const QPointer alive{this};
    const auto report = co_await avatars::add(path, false);
    if (!alive)
        co_return;
    m_adding = false;
    if (report) {
        relist();
        tryOnById(report->id);
        m_flaws = report->flaws.join(u'\n');
        emit added();
    } else {
        m_addingProblem = report.error().message;
    }
    emit changed();
}

void AvatarChoice::remove() {
    if (const auto removed = avatars::remove(m_tried); !removed) {
        m_problem = removed.error().message;
        emit changed();
        return;
    }
    if (m_tried.id == m_casting.saved())
        m_link.client().call(protocol::resetSetting, {.key = avatarKey});
    m_faces.remove(m_tried.id);
    relist();
    discard();
}

void AvatarChoice::relist() {
    m_entries = avatars::list();
    showRows();
    for (const auto& entry : std::as_const(m_entries)) {
        if (!m_faces.contains(entry.id))
            drawFace(entry);
    }
}

void AvatarChoice::showRows() {
    QList<RowModel::Row> rows;
    for (const auto& entry : std::as_const(m_entries)) {
        const auto face = m_faces.value(entry.id);
        const bool broken = face.image.isNull() && face.accent.isValid();
        rows.append({entry.id, entry.name, face.image, face.accent, broken, entry.id == m_shownId});
    }
    m_rows.assign(rows);
}

/// Only the small picture of each is kept.
Task<> AvatarChoice::drawFace(avatars::Entry entry) {
    const QPointer alive{this};
    const int pixels = qCeil(Theme::instance().spaceXxl * 2 * qGuiApp->devicePixelRatio());
    m_faces.insert(entry.id, {});
    const auto draw = [entry, pixels] {
        const auto puppet = loadPuppet(entry);
        if (!puppet)
            return Face{.accent = Colors{}.danger};
        const auto& rig = (*puppet)->rig();
        const auto colors = Colors::from(rig.theme());
        return Face{.image = (*puppet)->portrait(rig.portrait(u"neutral"_s), pixels, colors.outline),
                    .accent = colors.accent};
    };
    const auto face = co_await offThread(draw, faceThread());
    if (!alive)
        co_return;
    m_faces.insert(entry.id, face);
    showRows();
}

void mountAvatars(Extensions& extensions, BrokerLink& link, Casting& casting) {
    const auto& spec = settings::petAvatar.spec;
    extensions.addSettingsCard(
        {.category = QString::fromUtf8(spec.category),
         .section = QString::fromUtf8(spec.section),
         .label = QString::fromUtf8(spec.label),
         .keywords = AvatarChoice::tr("character theme colors colours own pet pack Codex"),
         .replaces = {avatarKey},
         .leading = true,
         .part = {u"Cere/Avatars/AvatarPicker"_s,
                  [&link, &casting](QObject* owner) { return new AvatarChoice{link, casting, owner}; }}});
    extensions.addWindowBar({u"Cere/Avatars/AvatarNotice"_s, [&casting](QObject*) { return &casting; }});
    QObject::connect(&casting, &Casting::pickerRequested, &extensions,
                     [&extensions] { emit extensions.settingRequested(avatarKey); });
}

} // namespace cere::ui
