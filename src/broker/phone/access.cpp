#include "broker/phone/access.h"

#include "broker/attention/roster.h"
#include "broker/conversations/conversations.h"
#include "broker/permissions/gate/permissions.h"
#include "broker/providers/providers.h"

namespace cere::phone {
namespace {

namespace rights = protocol::rights;

auto lackOf(const QString& right) {
    const auto* known = std::ranges::find(rights::all, right, &protocol::PhoneRight::name);
    return forbidden(
        u"This phone has not been granted “%1” here. That is done on the desktop, in Settings > Cere Mobile."_s
            .arg(known == rights::all.end() ? right : QString{known->label}));
}

} // namespace

bool Access::holds(const QString& project, const QString& right) const {
    return std::ranges::any_of(m_phone.grants, [&](const protocol::PhoneGrant& grant) {
        return grant.project == project && grant.rights.contains(right);
    });
}

Result<void> Access::check(const QString& project, const QString& right) const {
    return holds(project, right) ? Result<void>{} : lackOf(right);
}

Result<void> Access::checkDesktop(bool acts) const {
    if (std::ranges::none_of(m_phone.grants, [](const protocol::PhoneGrant& grant) {
            return grant.rights.contains(rights::desktop);
        }))
        return lackOf(rights::desktop);
    if (acts && m_facts.permissions->policy().paused)
        return forbidden(u"Cere's actions are paused on the desktop."_s);
    return {};
}

std::optional<QString> Access::projectOf(const QString& id) const {
    std::optional<QString> project;
    if (const auto record = m_facts.conversations->find(id); record && !record->summary.temporary)
        project = record->summary.project;
    else if (const auto entry = m_facts.roster->find(id); entry && entry->terminal)
        project = entry->project;
    return project && holds(*project, rights::read) ? project : std::nullopt;
}

Result<protocol::Conversation> Access::conversation(const QString& id, const QString& right) const {
    const auto record = m_facts.conversations->find(id);
    if (!record || !sees(id))
        return forbidden(u"That conversation is gone, or is not shared with this phone."_s);
    return holds(record->summary.project, right) ? Result<protocol::Conversation>{record->summary}
                                                 : lackOf(right);
}

Result<bool> Access::mustRestrict(const QString& project, const QString& provider) const {
    if (!holds(project, rights::send))
        return lackOf(rights::send);
    const auto found = m_facts.providers->find(provider);
    if (!found)
        return fail(found.error());
    const auto [id, name, kind] = (*found)->identity();
    if (id == "antigravity"_L1)
        return forbidden(u"AntiGravity's turns start only on the desktop."_s);
    if (kind == protocol::ProviderKind::Api && !holds(project, rights::api + id))
        return lackOf(rights::api + id);
    if (kind != protocol::ProviderKind::Agent || holds(project, rights::execute))
        return false;
    return (*found)->capabilities().readOnly ? Result<bool>{true} : lackOf(rights::execute);
}

Result<Restraint> Access::restraintIn(const QString& id) const {
    const auto found = conversation(id, rights::send);
    const auto restricted = found ? mustRestrict(found->project, found->provider) : fail(found.error());
    if (!restricted)
        return fail(restricted.error());
    if (*restricted && !found->readOnly)
        return lackOf(rights::execute);
    if (!m_facts.permissions->power().checkUnleased(found->id))
        return forbidden(u"That conversation is in a power session, which stays on the desktop."_s);
    return Restraint{.phone = m_phone.id,
                     .skipsPrompts =
                         holds(found->project, rights::execute) && holds(found->project, rights::approve),
                     .controlsDesktop = holds(found->project, rights::desktop)};
}

} // namespace cere::phone
