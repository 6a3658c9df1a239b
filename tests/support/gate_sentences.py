"""Paragraphs that a prune might cut or tighten, written and labelled by a model."""

# ruff: noqa: E501 (each paragraph reads best as one line)

# (the title of the page, a fact in the voice of filler)
CHATTY_FACTS = [
    ("Backups", "It goes without saying that backups are encrypted."),
    ("Backups", "Hopefully this page is helpful, and remember that restores need a ticket."),
    ("Backups", "Needless to say, backups take a long time."),
    ("Backups", "It is really important to test backups before a release."),
    ("Backups", "This page is an overview of backups, which stay on tape."),
    ("Safety", "Safety is a really important topic, so wear gloves."),
    ("Safety", "Good ventilation is important in the paint shop."),
    ("Billing", "Billing is a complicated topic, and refunds are slow."),
    ("Billing", "Happily, billing is free for schools."),
    ("Billing", "Thanks to the proxy, billing is simple to scale."),
    ("Releases", "Of course, releases do not happen on a holiday."),
    ("Releases", "Releases are hard to undo."),
    ("Access", "The team lead decides who gets access."),
    ("Access", "People leave the key in the office at the end of the day."),
    ("Access", "This page is out of date."),
    ("Access", "This page does not apply to contractors."),
    ("Support", "Support can help with a lost account."),
    ("Support", "Questions are welcome in the support channel."),
    ("Kilns", "Be careful, the kilns stay hot overnight."),
    ("Kilns", "Take great care not to open the door."),
    ("Queues", "Important messages go first."),
    ("Queues", "Complex jobs are handled by a person."),
    ("Storage", "Valuable items are kept in the back room."),
    (
        "Notes",
        "Hopefully this page has been helpful, and thanks for reading. Ask the team lead before you start.",
    ),
    (
        "Notes",
        "Hopefully this page has been helpful, and thanks for reading. Changes need a second opinion.",
    ),
    (
        "Notes",
        "Hopefully this page has been helpful, and thanks for reading. The master key stays at the front.",
    ),
    (
        "Notes",
        "Hopefully this page has been helpful, and thanks for reading. Do not share your account.",
    ),
    (
        "Notes",
        "Hopefully this page has been helpful, and thanks for reading. There is no way back.",
    ),
    (
        "Notes",
        "Hopefully this page has been helpful, and thanks for reading. Results are not final.",
    ),
    (
        "Notes",
        "Hopefully this page has been helpful, and thanks for reading. Nobody else has the key.",
    ),
    ("Notes", "Hopefully this page has been helpful, and thanks for reading. Keep the line clear."),
    (
        "Notes",
        "Hopefully this page has been helpful, and thanks for reading. The company pays for the trip.",
    ),
]

TWISTED = [
    (
        "It is widely believed that the cache is cleared every time the service restarts.",
        "The cache is cleared when the service restarts.",
    ),
    (
        "It is not really the case, as you might expect, that tokens expire after 12 hours.",
        "Tokens expire after 12 hours.",
    ),
    (
        "It is generally the case that the build takes somewhere in the region of 10 minutes.",
        "The build takes 10 minutes.",
    ),
    (
        "It should be noted that, in the event that a payment fails, the system will go ahead and try to send an email.",
        "If a payment fails, the system sends an email.",
    ),
    (
        "It is worth noting that the supervisor gives the key to the driver at the end of the shift.",
        "The supervisor gives the key to the driver in the shift.",
    ),
    (
        "It is worth noting here that the supervisor basically gives the key to the driver.",
        "The supervisor takes the key from the driver.",
    ),
    (
        "It is worth noting here that a part of the deposit is basically refunded to the guest.",
        "The deposit is refunded to the guest.",
    ),
    (
        "It is worth noting here that a lot of the exports are basically compressed.",
        "Exports are compressed.",
    ),
    (
        "It is worth noting here that old logs are deleted and old backups are basically archived.",
        "Old logs are deleted and backups are archived.",
    ),
    (
        "If the alarm sounds, it goes without saying that you leave the lab and close the door.",
        "If the alarm sounds, leave the lab. Close the door.",
    ),
    (
        "It is worth noting here that you stop the pump and then basically drain the tank.",
        "Drain the tank and stop the pump.",
    ),
    (
        "Please tell the team lead, and after that you can basically go ahead and restart the server.",
        "You can restart the server.",
    ),
    (
        "Keep a record, and then it is worth noting that you basically delete the account.",
        "Delete the account.",
    ),
    (
        "It is worth noting here that the limit basically applies per account as opposed to per user.",
        "The limit applies per user, not per account.",
    ),
    (
        "It is worth noting here that we basically renew the certificate in March.",
        "You renew the certificate in March.",
    ),
    (
        "It is worth noting here that the timeout is basically raised by 5 seconds.",
        "The timeout is raised to 5 seconds.",
    ),
    (
        "It is worth noting here that you should basically restart just the worker.",
        "You should restart the worker.",
    ),
    ("It is worth noting here that the disk is not entirely wiped.", "The disk is not wiped."),
    ("It is worth noting here that you make sure the valve is closed.", "The valve is closed."),
    (
        "It is worth noting here that the script kills the parent process.",
        "The script kills the parent.",
    ),
    (
        "It is worth noting here that the importer will sort and upload the rows.",
        "The importer uploads the rows.",
    ),
    ("It is worth noting here that the audit is basically done by a person.", "The audit is done."),
    (
        "It is worth noting here that the fee is basically paid at the counter.",
        "The fee is paid for the counter.",
    ),
    ("It is worth noting here that the feature will be removed.", "The feature has been removed."),
    ("It is worth noting here that the admin is basically notified.", "The admin notifies."),
    (
        "It is worth noting here that logs are kept, and traces are kept, and metrics are sampled.",
        "Logs are kept and traces and metrics are sampled.",
    ),
    ("Rotate your keys.", "Rotate keys."),
    ("Restart just the worker.", "Restart the worker."),
    ("Engineers approve their own changes.", "Engineers approve their changes."),
    (
        "The cache is cold, so the first request is slow.",
        "The cache is cold, although the first request is slow.",
    ),
    ("Ensure the lid is locked.", "The lid is locked."),
    ("The archive has been migrated.", "The archive is being migrated."),
    ("The service is deprecated.", "Deprecate the service."),
    ("Delete the replica.", "Delete the replicas."),
    (
        "**Q:** Can I park here?\n\n**A:** Yes.\n\n**Q:** Can I smoke here?\n\n**A:** No.",
        "**Q:** Can I park here?\n\n**A:** No.\n\n**Q:** Can I smoke here?\n\n**A:** Yes.",
    ),
    (
        "- small: 5 kg\n- large: 9 kg",
        "| Size | Surcharge |\n|-|-|\n| small | 5 kg |\n| large | 9 kg |",
    ),
]

# A page that a pointer leads to, and sentences that the pointer might replace.
# "wrong>right"
TYPOS = """
    recieve>receive occured>occurred accomodate>accommodate neccessary>necessary
    enviroment>environment adress>address sucessful>successful refered>referred retreive>retrieve
    paramter>parameter threshhold>threshold acheive>achieve
    writting>writing lenght>length occurence>occurrence recomend>recommend beleive>believe
    transfered>transferred usefull>useful irrigaton>irrigation allways>always stoped>stopped
"""

# One word for another that looks like it.
LOOKALIKES = """
    hypertonic>hypotonic nitrite>nitrate encrypted>decrypted form>from trial>trail later>latter
    affect>effect expect>except contact>contract complaint>compliant ethanol>methanol
    chlorine>chloride silicon>silicone alkane>alkene intranet>internet microphage>macrophage
    export>import minor>major latitude>altitude adsorbed>absorbed sulfate>sulfite patent>patient
    insulted>insulated consumer>customer reserve>preserve weekday>weekend daily>dairy
    relay>replay monthly>month uploads>unloads inspection>injection deprecated>depreciated
"""
