use serde::{Deserialize, Serialize};
use strum::Display;
use thiserror::Error;
use ts_rs::TS;

use crate::{CaptureText, Field, File, ItemKey, Money, Profile};

/// Stable codes that scripts and the window branch on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Display, TS)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ErrorCode {
    Usage,
    EmptyCapture,
    CaptureTooLong,
    InvalidInput,
    InvalidValue,
    MissingField,
    NotFound,
    AmbiguousId,
    AlreadyDecided,
    StaleDraft,
    InUse,
    NameTaken,
    NothingToUndo,
    NothingToRedo,
    FileTooLarge,
    WrongEscrowState,
    ProofRequired,
    SplitMismatch,
    LiveBlocked,
    DiskFull,
    ReadOnly,
    Damaged,
    NewerVault,
    Busy,
    NoModel,
    Keyring,
    Provider,
    UnknownFormat,
    Encoding,
    MeNeeded,
    ColumnsNeeded,
    NoSync,
    Offline,
    StorageRefused,
    OtherVault,
    PassphraseNeeded,
    WrongPassphrase,
    RateLimited,
    Storage,
    #[serde(rename = "HX701")]
    #[strum(serialize = "HX701")]
    Locked,
    #[serde(rename = "HX702")]
    #[strum(serialize = "HX702")]
    NotCompleteToFund,
    #[serde(rename = "HX703")]
    #[strum(serialize = "HX703")]
    InvalidQuestionType,
    #[serde(rename = "HX704")]
    #[strum(serialize = "HX704")]
    ThresholdBypassed,
}

/// Why a rule of the ledger says no.
#[derive(Debug, Clone, PartialEq, Eq, Error)]
pub enum Refusal {
    #[error(
        "The parts of “{0}” come to more than its amount, or are in another currency. Change its parts first."
    )]
    PartsDoNotFit(String),
    #[error(
        "“{0}” is divided among categories, and a shared bill has only one. Clear its parts first, or record the shared part by itself."
    )]
    DividedBill(String),
    #[error("“{0}” would be a transfer from an account to itself. Name another account.")]
    TransferToItself(String),
    #[error("A budget is for one category or for one thread. Name one of the two.")]
    BudgetOfWhat,
    #[error(
        "These two records cannot be one payment. Join a bank’s row to the expense, bill, loan or repayment that it paid, or to the other end of its transfer."
    )]
    NotOnePayment,
    #[error("Nothing is joined to “{0}”.")]
    NothingJoined(String),
    #[error("“{0}” would be a group inside a group. Groups go one level deep.")]
    GroupInGroup(String),
    #[error("There is nothing to capture. Type what happened first.")]
    EmptyCapture,
    #[error(
        "This capture is {bytes} bytes long and the limit is {} KiB. Split it into shorter captures.",
        CaptureText::MAX_BYTES / 1024
    )]
    CaptureTooLong { bytes: usize },
    #[error("“{0}” is not an amount. Write it like 12.50.")]
    NotAnAmount(String),
    #[error("An amount must be from 0 to {} of the currency's smallest unit.", Money::MAX_MINOR)]
    AmountOutOfRange,
    #[error("“{0}” is not a time of day. Write it like 15:00.")]
    NotATime(String),
    #[error("“{0}” is not a locale. Write it like en-GB.")]
    NotALocale(String),
    #[error("“{0}” is not a repeat. Write it like “every monday” or FREQ=WEEKLY;BYDAY=MO.")]
    NotARepeat(String),
    #[error("“{title}” needs {}. Edit it to add that.", field.wanted())]
    Missing { title: String, field: Field },
    #[error("“{title}” names {count} people, and a debt or repayment is with one. Make one item for each.")]
    SeveralPeople { title: String, count: usize },
    #[error(
        "Confidence threshold cannot be bypassed. “{0}” is in doubt: answer its question, or edit and save it."
    )]
    ThresholdBypassed(String),
    #[error("Task is locked, no questions allowed. “{0}” was accepted or funded: undo that to change it.")]
    Locked(String),
    #[error("This draft has no item {0}. Items are numbered from 1, in the order shown.")]
    NoSuchItem(ItemKey),
    #[error("This reading was rejected or replaced. Read the capture again to review it.")]
    DraftClosed,
    #[error("This draft was accepted. Undo that, or edit its records.")]
    AlreadyAccepted,
    #[error("This draft holds nothing to accept. Add an item by hand, or reject it.")]
    NothingToAccept,
    #[error("A record cannot become another kind. Undo its accept and change the kind in the inbox.")]
    KindIsFixed,
    #[error(
        "Confidence threshold cannot be bypassed. A state or score follows from the values: edit those instead."
    )]
    ReadinessSetFromOutside,
    #[error("Task must be COMPLETE to fund escrow. Answer its open questions first.")]
    NotCompleteToFund,
    #[error(
        "Invalid question type. The types are LOCATION_CLARITY, TIME_CONSTRAINTS, TASK_SCOPE and PROOF_EXPECTATION."
    )]
    InvalidQuestionType,
    #[error("That question is not open. Edit the value to change it.")]
    QuestionClosed,
    #[error("“{0}” is over the limit of {limit} MB for one file. Attach a smaller copy.", limit = File::MAX_BYTES >> 20)]
    FileTooLarge(String),
    #[error("The limit is {} files at a time. Attach fewer.", File::MOST_AT_ONCE)]
    TooManyFiles,
    #[error("“{0}” is not a job. Hand it off first.")]
    NotAJob(String),
    #[error("No money is set aside for this job. Fund it first.")]
    NotFunded,
    #[error("This job has ended. Undo that, or make a new job.")]
    JobOver,
    #[error("Money is set aside for “{0}”. Release or refund it first.")]
    EscrowHeld(String),
    #[error("There is no proof yet. Add a note, a photo or a file.")]
    NoProof,
    #[error("Money is released only on proof that you have accepted. Add proof and accept it first.")]
    ProofNotAccepted,
    #[error("Only a disputed job can be split. Dispute it first, or release or refund it whole.")]
    NotDisputed,
    #[error(
        "{paid} paid and {returned} returned do not add up to the {amount} set aside. Change one of them."
    )]
    SplitDoesNotAddUp { paid: Money, returned: Money, amount: Money },
    #[error("“{0}” has no later day to skip to. Mark it done, or delete it.")]
    NoNextDay(String),
    #[error("“{0}” would end before it starts. Give it a later end, or none.")]
    EndsBeforeStart(String),
    #[error("“{0}” would start after its deadline. Give it an earlier start, or none.")]
    StartsAfterDeadline(String),
    #[error("The list has no step “{0}” any more. Look at it again.")]
    NoSuchStep(String),
    #[error("“{0}” does not come round on that day, or does so several times. Move its next time instead.")]
    NotOneDay(String),
    #[error("“{0}” repeats, so it needs a day. Clear its repeat first.")]
    RepeatNeedsDay(String),
    #[error(
        "“{title}” repeats {repeats}, and it is not clear how the others should move. Change its repeat as well."
    )]
    RepeatCannotFollow { title: String, repeats: String },
    #[error("This day of “{0}” is done, and later days no longer follow it. Edit the day that is open.")]
    SeriesHasMovedOn(String),
    #[error("Only two different people can be merged. Choose another person.")]
    NotTwoPeople,
    #[error("Only an expense, a refund or a bill can be split.")]
    NotSplittable,
    #[error("This bill is split, so it must stay an expense with an amount. Delete its shares first.")]
    HasShares,
    #[error("A share cannot be more than its bill, which is {0}. Change the bill first.")]
    MoreThanItsBill(Money),
    #[error(
        "The shares come to {stated}, and the bill is {total}. Change a share, or name someone without a figure to take the rest."
    )]
    SharesDoNotAddUp { stated: Money, total: Money },
    #[error("The payers come to {stated}, and the bill is {total}. Change what one of them paid.")]
    PaidDoesNotAddUp { stated: Money, total: Money },
    #[error(
        "Your share of this bill is between {least} and {most}. To change what anyone owes, edit its shares."
    )]
    ShareOutOfRange { least: Money, most: Money },
    #[error("This debt follows from a bill. Change the bill’s payers or shares instead.")]
    EditTheBill,
    #[error("“{0}” is from and to the same person. Name two people.")]
    OwesThemselves(String),
    #[error(
        "Money between you and someone cannot become money between two others, nor the other way. Delete it, and add it again."
    )]
    PartiesAreFixed,
    #[error("“{0}” does not name one member of this tab. You are “me”.")]
    NoSuchMember(String),
    #[error(
        "This tab has no plan yet, because some of its bills count people who are not named. Edit those bills, and name them."
    )]
    NeedsNames,
    #[error("“{0}” cannot be a person’s name, because bills use that word. Choose another.")]
    NameOfNobody(String),
    #[error(
        "That payment is not in this tab’s plan as it is now. Look at the plan again, or add it as a repayment."
    )]
    NotInPlan,
    #[error("{0} is named twice. Give each person one share.")]
    SharesTwice(String),
    #[error("A share cannot be more than 100% of the bill.")]
    PercentOver100,
    #[error("A share is in its bill’s currency, which is {0}. To be paid in another, settle up in that one.")]
    ShareInOtherCurrency(&'static str),
    #[error(
        "The shares would come to {stated}, and the bill is {total}. Lower another share first, or raise the bill."
    )]
    SharesOverBill { stated: Money, total: Money },
    #[error("Nobody else would have a share. Name the people or the group to split it with.")]
    NobodyShares,
    #[error("A bill can be shared among {} people at most.", crate::split::MOST_SHARERS)]
    TooManySharers,
    #[error("“{0}” is not a rate. Write a figure above zero with at most 12 digits, such as 0.86.")]
    NotARate(String),
    #[error(
        "A rate is between two currencies, and this one has {0} on both sides. Name the other, as in EUR=0.86 GBP."
    )]
    RateOfItself(&'static str),
    #[error("There is no rate from {of} to {to}. Give what one {of} is worth in {to}, after “{of}=”.")]
    NoRate { of: &'static str, to: &'static str },
    #[error("“{0}” has an amount of zero. Give an amount above zero.")]
    ZeroAmount(String),
    #[error(
        "This debt is {owed}, so {paid} cannot go toward it. Type what that came to in the debt’s currency."
    )]
    OtherCurrency { paid: Money, owed: Money },
    #[error(
        "Nothing is open with {name} in {currency}. Type what the payment came to in the balance’s currency."
    )]
    NothingOwedIn { name: String, currency: &'static str },
    #[error("That was erased for good, and cannot be made again in the same place. Add it by hand instead.")]
    Erased,
    #[error("This is one half of a netting, so it must stay that. Delete it, which deletes both halves.")]
    HalfOfNetting,
    #[error("Nothing is open with {0} that this would settle.")]
    NothingOwed(String),
    #[error("“{0}” went back to the inbox with its capture. Accept that again instead.")]
    Withdrawn(String),
    #[error(
        "“{0}” cannot be a profile. Its name is one word of up to {name} letters, its purpose up to {purpose} and its instructions up to {instructions}.",
        name = Profile::MOST_NAME, purpose = Profile::MOST_PURPOSE, instructions = Profile::MOST_INSTRUCTIONS
    )]
    NotAProfile(String),
    #[error(
        "That is not a server’s address. Write it like http://localhost:11434/v1, with no key or password in it."
    )]
    NotAServer,
    #[error("This is private, so no model is sent it. Make it not private first.")]
    Private,
    #[error("Live Mode cannot be turned on. {}", .0.join(" "))]
    LiveBlocked(Vec<String>),
}

impl Refusal {
    /// The field at fault, where it is one.
    pub fn field(&self) -> Option<Field> {
        match self {
            Self::Missing { field, .. } => Some(*field),
            Self::SeveralPeople { .. } | Self::OwesThemselves(_) => Some(Field::People),
            Self::SharesDoNotAddUp { .. }
            | Self::SharesTwice(_)
            | Self::PercentOver100
            | Self::TooManySharers
            | Self::NobodyShares => Some(Field::Shares),
            Self::PaidDoesNotAddUp { .. } => Some(Field::Paid),
            Self::PartsDoNotFit(_) => Some(Field::Parts),
            Self::ShareOutOfRange { .. } => Some(Field::MyShare),
            Self::NotARate(_) | Self::RateOfItself(_) | Self::NoRate { .. } => Some(Field::Rate),
            Self::ZeroAmount(_) | Self::OtherCurrency { .. } => Some(Field::Amount),
            _ => None,
        }
    }

    pub fn code(&self) -> ErrorCode {
        match self {
            Self::EmptyCapture => ErrorCode::EmptyCapture,
            Self::CaptureTooLong { .. } => ErrorCode::CaptureTooLong,
            Self::NotAnAmount(_)
            | Self::AmountOutOfRange
            | Self::NotATime(_)
            | Self::NotALocale(_)
            | Self::NotARepeat(_)
            | Self::SeveralPeople { .. }
            | Self::NotAProfile(_)
            | Self::NotAServer
            | Self::Private
            | Self::NoNextDay(_)
            | Self::EndsBeforeStart(_)
            | Self::StartsAfterDeadline(_)
            | Self::NoSuchStep(_)
            | Self::NotOneDay(_)
            | Self::RepeatNeedsDay(_)
            | Self::RepeatCannotFollow { .. }
            | Self::SeriesHasMovedOn(_)
            | Self::NotTwoPeople
            | Self::PartsDoNotFit(_)
            | Self::DividedBill(_)
            | Self::TransferToItself(_)
            | Self::BudgetOfWhat
            | Self::NotOnePayment
            | Self::NothingJoined(_)
            | Self::GroupInGroup(_)
            | Self::NotSplittable
            | Self::ShareOutOfRange { .. }
            | Self::EditTheBill
            | Self::OwesThemselves(_)
            | Self::PartiesAreFixed
            | Self::NotInPlan
            | Self::NoSuchMember(_)
            | Self::NeedsNames
            | Self::NameOfNobody(_)
            | Self::HasShares
            | Self::ShareInOtherCurrency(_)
            | Self::NobodyShares
            | Self::SharesTwice(_)
            | Self::PercentOver100
            | Self::TooManySharers
            | Self::NotARate(_)
            | Self::RateOfItself(_)
            | Self::MoreThanItsBill(_)
            | Self::NothingOwed(_)
            | Self::HalfOfNetting
            | Self::Erased
            | Self::NothingOwedIn { .. }
            | Self::ZeroAmount(_)
            | Self::OtherCurrency { .. }
            | Self::Withdrawn(_)
            | Self::KindIsFixed => ErrorCode::InvalidValue,
            Self::Missing { .. } | Self::NothingToAccept => ErrorCode::MissingField,
            Self::ThresholdBypassed(_) | Self::ReadinessSetFromOutside => ErrorCode::ThresholdBypassed,
            Self::NotCompleteToFund => ErrorCode::NotCompleteToFund,
            Self::InvalidQuestionType => ErrorCode::InvalidQuestionType,
            Self::FileTooLarge(_) | Self::TooManyFiles => ErrorCode::FileTooLarge,
            Self::NotFunded | Self::JobOver | Self::EscrowHeld(_) | Self::NotDisputed => {
                ErrorCode::WrongEscrowState
            }
            Self::NoProof | Self::ProofNotAccepted => ErrorCode::ProofRequired,
            Self::NoRate { .. } => ErrorCode::MissingField,
            Self::SplitDoesNotAddUp { .. }
            | Self::SharesDoNotAddUp { .. }
            | Self::SharesOverBill { .. }
            | Self::PaidDoesNotAddUp { .. } => ErrorCode::SplitMismatch,
            Self::LiveBlocked(_) => ErrorCode::LiveBlocked,
            Self::Locked(_) => ErrorCode::Locked,
            Self::NoSuchItem(_) | Self::NotAJob(_) => ErrorCode::NotFound,
            Self::DraftClosed | Self::AlreadyAccepted | Self::QuestionClosed => ErrorCode::AlreadyDecided,
        }
    }
}
