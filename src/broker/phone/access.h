#pragma once

#include "broker/conversations/restraint.h"
#include "protocol/phones.h"
#include "protocol/providers.h"

namespace cere {
class Conversations;
class Permissions;
class Providers;
class Roster;
} // namespace cere

namespace cere::phone {

/// What a phone's grants are held against.
struct Facts {
    const Conversations* conversations;
    const Roster* roster;
    const Providers* providers;
    const Permissions* permissions;
};

/// Every decision on what one phone may see and do, at one moment. Unknown means no.
class Access {
public:
    Access(protocol::Phone phone, Facts facts) : m_phone(std::move(phone)), m_facts(facts) {}

    const protocol::Phone& phone() const { return m_phone; }
    bool holds(const QString& project, const QString& right) const;
    Result<void> check(const QString& project, const QString& right) const;
    /// Desktop control in any project will do. With `acts`, Cere's actions must not be paused.
    Result<void> checkDesktop(bool acts) const;

    /// The project of a conversation or a linked terminal that it may read.
    std::optional<QString> projectOf(const QString& id) const;
    bool sees(const QString& id) const { return projectOf(id).has_value(); }
    /// One that it may not read is refused like one that does not exist.
    Result<protocol::Conversation> conversation(const QString& id, const QString& right) const;

    /// Whether it may start turns with a provider in a project, and if so, whether only read-only ones.
    Result<bool> mustRestrict(const QString& project, const QString& provider) const;
    /// What would hold a turn that it began in that conversation, if it may begin one.
    Result<Restraint> restraintIn(const QString& id) const;

private:
    protocol::Phone m_phone;
    Facts m_facts;
};

inline auto forbidden(const QString& why) {
    return fail(ErrorCode::Forbidden, why);
}

inline auto staysOnDesktop(const QString& what) {
    return forbidden(what + " stays on the desktop."_L1);
}

} // namespace cere::phone
