//! Fuzzes Monty for ten seconds, and prints one reduced program for each cause.

fn main() -> Result<(), pyparity::Error> {
    let results = pyparity::Campaign::new(monty_parity::matchup()?).run()?;
    results
        .findings
        .iter()
        .for_each(|finding| println!("# {}\n{}", finding.title, finding.minimal));
    Ok(())
}
